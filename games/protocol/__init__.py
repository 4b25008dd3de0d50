"""What crosses a socket, as types: each command and each frame is defined here and nowhere else."""
