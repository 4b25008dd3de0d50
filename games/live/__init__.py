"""Live play over WebSockets: see docs/protocol.md."""
