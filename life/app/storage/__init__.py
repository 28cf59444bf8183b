"""What is stored where, and when it may go. Plain Python over a key-value port.

It runs on the page's MicroPython, so it imports nothing from outside this folder, not even `typing`.
"""
