"""The deeds. Every change to a table happens inside `writer.editing`."""
