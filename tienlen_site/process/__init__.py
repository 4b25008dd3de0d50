"""Starting a process and keeping it fit: its checks, the embedded Celery, and garbage collection."""
