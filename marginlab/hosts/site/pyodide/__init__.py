"""The Python that runs only under Pyodide: in a visitor's worker, and in Node.js for the build."""
