"""The JSON API of docs/api.md. Import only `entry` from outside: it loads the rest when it is needed."""
