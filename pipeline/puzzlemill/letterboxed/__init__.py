"""Letter Boxed: boards, archives and the solver."""
