"""Qwen Code as it ships: its agent, daemon, export, SDK and Web Shell."""
