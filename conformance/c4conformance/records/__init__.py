"""Refereeing recorded games, for engines that can only be watched."""
