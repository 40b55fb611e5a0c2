def without_chatter(passages, title):
    return passages
