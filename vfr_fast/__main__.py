from vfr_fast.cli import main

main(prog_name="vfr")
