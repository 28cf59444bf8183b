"""What every part is built on: routes, jobs, time, and marks on the board."""
