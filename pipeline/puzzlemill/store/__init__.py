"""The artifacts folder: publishing into it safely, and reading from it consistently."""
