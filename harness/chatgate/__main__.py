from chatgate.cli import main

main(prog_name="chatgate")
