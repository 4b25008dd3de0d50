"""Players who have only a name: no password, no chips, and one device."""
