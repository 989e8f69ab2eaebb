"""Apply a recording through the library, one message at a time: python stream.py append|prepend FILE"""

import sys
from pathlib import Path

from chatgate.contract import jsonio
from chatgate.reference.transcript import model_of, new_feed, stable_ids
from chatgate.wire.recording import read_recording

recording = read_recording(Path(sys.argv[2]))
feed = new_feed(recording.source)
if sys.argv[1] == "append":
    for message in recording.messages:
        feed.deliver([message])
else:
    for message in reversed(recording.messages):
        feed.deliver([message], "prepend")
sys.stdout.buffer.write(jsonio.dumps(model_of(feed.timeline(), stable_ids("scope"))))
