"""How the shipped weights are made from public corpora and the generator. Run `python -m klausel.training.recipe`."""
