from fermigraph_command import main

main()
