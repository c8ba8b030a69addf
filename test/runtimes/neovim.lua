-- Edits order.genroc.yaml as a person would, and prints what Neovim then holds as JSON.

local function session()
  if vim.lsp.enable then
    dofile("init.lua")
    vim.cmd("filetype on | edit order.genroc.yaml")
  else
    -- Debian's Neovim is older than the lines in the docs.
    vim.cmd("edit order.genroc.yaml")
    local client = vim.lsp.start_client({ cmd = { "slotwise", "lsp" }, root_dir = vim.fn.getcwd() })
    vim.lsp.buf_attach_client(0, client)
  end

  local function wait_for_diagnostics(count)
    assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), "no " .. count .. " diagnostics")
    return vim.diagnostic.get(0)
  end

  local function ask(method, word, params)
    assert(vim.fn.search(word, "cw") > 0, "no " .. word)
    params = vim.tbl_extend("error", vim.lsp.util.make_position_params(0, "utf-16"), params or {})
    local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
    return assert(answer.result, vim.inspect(answer))
  end

  local found = wait_for_diagnostics(1)[1]
  local marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)

  local labels = {}
  for _, item in ipairs(ask("textDocument/completion", "emial")) do
    table.insert(labels, item.label)
    if item.label == "email" then vim.lsp.util.apply_text_edits({ item.textEdit }, vim.fn.bufnr(), "utf-16") end
  end
  wait_for_diagnostics(0)

  vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", "price", { newName = "cost" }), "utf-16")
  vim.cmd("silent write")
  return { code = found.code or found.user_data.lsp.code, marked = marked, labels = labels }
end

local ok, seen = pcall(session)
io.stdout:write(ok and vim.fn.json_encode(seen) or seen)
vim.cmd(ok and "qall!" or "cquit")
