"""Methods that build a tree by joining two clusters a round."""
