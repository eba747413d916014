"""The last stage: paints a target picture with the colors that the chain drew, in the order in which it drew them."""
