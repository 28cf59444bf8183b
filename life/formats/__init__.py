"""Pattern files: one module a format, `reading` to tell them apart, and `writing` to choose one."""
