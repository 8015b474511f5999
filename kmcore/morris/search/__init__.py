"""The hard level: principal variation search. Read root.pxd first, and then pvs.pxd."""
