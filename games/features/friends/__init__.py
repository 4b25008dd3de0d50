"""Following, blocking, who is online, and invitations between friends."""
