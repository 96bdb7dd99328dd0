"""Trains and evaluates the learned recognisers. Only the neural parts need PyTorch."""
