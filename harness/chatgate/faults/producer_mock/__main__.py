import sys

from chatgate.faults.producer_mock import acp, daemon

daemon.serve() if "serve" in sys.argv else acp.serve()
