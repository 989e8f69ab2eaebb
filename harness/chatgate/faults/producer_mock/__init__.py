"""A small product that conforms: an agent, a daemon and a component. MOCK_FLAW names one thing to get wrong.

It runs as its own process, needs only the standard library, and really talks to the scripted model.
"""

import os

FLAW = os.environ.get("MOCK_FLAW", "")
