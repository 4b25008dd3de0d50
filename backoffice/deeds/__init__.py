"""Everything that staff can change. Each deed checks the role, happens once, and is recorded."""
