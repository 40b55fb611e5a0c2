def recognises(head, options):
    return False
