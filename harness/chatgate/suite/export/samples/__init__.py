"""The chats that the export gate hands to a target, with canaries and markers planted in them."""
