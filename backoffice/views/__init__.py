"""The forms that ask for an action, and the pages that are not lists."""
