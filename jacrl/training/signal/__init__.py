"""Turn the rewards of GRPO groups into advantages, and choose the groups that a step trains on."""
