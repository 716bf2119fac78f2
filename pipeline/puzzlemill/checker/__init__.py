"""The certificate checker. It imports nothing else of puzzlemill, and caches no compiled code.

docs/certificates.md states the format and proves the rules. Begin with `game` and `claims`.
"""
