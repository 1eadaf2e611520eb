"""Spiking neurons, in a few lines."""
