"""Setting a process up: its checks, the embedded Celery, and garbage collection."""
