from games.features.chat import pruning
from games.features.chat.models import ChatMessage, ChatReport
from games.registry import Feature

FEATURE = Feature(
    pruning={"chat messages": pruning.delete_old},
    kept=[ChatMessage, ChatReport],  # until they are pruned, as a moderator may need them
)
