"""The forms that ask for a deed, and the pages that are not lists."""
