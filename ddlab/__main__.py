import sys

from ddlab._console.main import main

sys.exit(main())
