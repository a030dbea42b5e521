# The page. esbuild bundles its modules and style sheets without Node; only the checks need Node.
PAGE_SOURCES = $(wildcard src/page/*.* src/page/*/*.*)
PAGE_BUNDLES = $(addprefix $(BUILD)/page/,report.js report.css compare.css app.js app.css)
ESBUILD = esbuild --bundle --minify --charset=utf8 --target=es2020 --log-level=warning

$(BUILD)/page/%.js: src/page/%.ts $(PAGE_SOURCES)
	@$(ESBUILD) $< --outfile=$@

$(BUILD)/page/%.css: src/page/styles/%.css $(PAGE_SOURCES)
	@$(ESBUILD) $< --outfile=$@

# Debian's ESLint cannot read TypeScript, so it gets each module without its types. A Node that is
# not Debian's needs to be told where Debian's modules are.
lint-web:
	tsc -p src/page
	@rm -rf $(BUILD)/lint/page
	@esbuild --target=es2019 --log-level=warning --outdir=$(BUILD)/lint/page \
		$(filter %.ts %.tsx,$(PAGE_SOURCES))
	NODE_PATH=/usr/share/nodejs eslint -f unix --no-eslintrc -c src/page/eslint.json \
		$(BUILD)/lint/page
