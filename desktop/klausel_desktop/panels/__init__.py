"""What stands beside the contract."""
