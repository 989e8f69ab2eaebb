"""The fields that a target may drop or bend and still pass, by the reason why the contract allows it."""

FREE_FIELDS: dict[str, tuple[str, ...]] = {}
