"""The limits of an export document, version 1. Changing one needs a new `schemaVersion`."""

SCHEMA_VERSION = 1

MAX_BLOCKS = 1_000
MAX_ARRAY_ITEMS = 1_000
MAX_OBJECT_PROPERTIES = 1_000
MAX_DEPTH = 16
# Mermaid, chart, diff and highlight tasks together. Past it, source is shown.
MAX_RICH_TASKS = 100

# Text is measured as UTF-8, and a raster after base64 decoding.
MAX_TEXT_BYTES = 400 << 10
MAX_VISIBLE_TEXT_BYTES = 8 << 20
MAX_RASTER_BYTES = 8 << 20
MAX_TOTAL_RASTER_BYTES = 16 << 20
MAX_ENVELOPE_BYTES = 32 << 20

# Short fields are measured in characters.
MAX_LABEL_LENGTH = 200
MAX_PATH_LENGTH = 400
MAX_CODE_LENGTH = 128
MAX_CHANNEL_LENGTH = 100
MAX_COUNT = 2**53 - 1

RASTER_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
