"""The lab as a folder of static files, with requests answered by Pyodide in web workers."""


class BuildError(Exception):
    """The site can't be built, for a reason that the message gives and the user can mend."""
