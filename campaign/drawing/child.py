"""The program that draws one picture: `child.py SECONDS OPTIONS`, with SVG on its input and PNG on its output.

OPTIONS are resvg's, as JSON. It imports nothing of the project, so that it starts quickly and stays small.
"""

import faulthandler
import json
import sys

import resvg_py

if __name__ == "__main__":
    seconds, options = float(sys.argv[1]), json.loads(sys.argv[2])
    # It ends by itself, in case the server that would have ended it has been killed.
    faulthandler.dump_traceback_later(seconds, exit=True)
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **options))
