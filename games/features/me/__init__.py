"""Tôi: the page that joins a player's profile, hands, score sheets, wallet and account."""
