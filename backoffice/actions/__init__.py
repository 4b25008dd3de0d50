"""Everything that staff can change. Each action checks the role, happens once, and is recorded."""
