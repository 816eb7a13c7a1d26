"""The Concepts page: what the model learned about which ideas come first."""
