import { serve } from "../../src/cli/lsp/server.ts";

serve();
