"""Own labs of format 1, which compare whole lines. Their scores are promised, so these rules do not change."""
