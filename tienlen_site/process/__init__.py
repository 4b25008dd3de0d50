"""Setting a process up: its checks, beat, the embedded Celery, and garbage collection."""
