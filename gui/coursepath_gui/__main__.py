import sys

from coursepath_gui.app import main

sys.exit(main())
