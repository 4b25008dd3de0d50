class Failure(Exception):
    """Why the command cannot go on, in words for whoever runs it."""


class Unreachable(Failure):
    """The site did not answer, or was too busy. A later try may work."""


class ProgramFailed(Failure):
    """The program ended, hung, or gave an answer that the rules refuse."""
