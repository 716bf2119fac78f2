"""Reading and checking a config file. Each section is declared beside the code that it steers."""
