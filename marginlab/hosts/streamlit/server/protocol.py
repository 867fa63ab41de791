"""What the server and a worker process say to each other over a pipe.

Every message is a header and a payload. The server sends START with a job's name and the request
body, and then NEXT for as long as the replies are MORE. A new START drops the job before it.
HELLO gets an empty LAST once the worker is ready.
"""

import struct
from enum import IntEnum

REQUEST_HEADER = struct.Struct("<BI")  # tag, payload length
REPLY_HEADER = struct.Struct("<BIQ")  # the same, and the bytes of memory that the worker holds


class Niceness(IntEnum):
    QUICK = 0
    HEAVY = 10
    STUDY = 19


class Tag(IntEnum):
    HELLO = 0
    START = 1
    NEXT = 2
    MORE = 3
    LAST = 4
    REFUSED = 5  # the payload says what is wrong with the request
    FAILED = 6
