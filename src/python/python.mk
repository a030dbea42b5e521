# The Python package. Its tools come from PyPI, into an environment under $(BUILD).
VENV = $(abspath $(BUILD))/python
PYTHON_PACKAGES = python3-venv
PYTHON_TOOLS = auditwheel==6.8.2 hatchling mypy==2.5.0 numpy==2.4.6 pandas==3.1.2 \
	pandas-stubs==3.1.2.261202 patchelf==0.19.3.0 pytest ruff==0.17.8 scikit-learn==1.9.1 statsmodels

.PHONY: setup-python wheel test-python lint-python

setup-python:
	$(call install_packages,$(PACKAGES) $(PYTHON_PACKAGES))

$(VENV)/ready: src/python/python.mk
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install -q $(PYTHON_TOOLS)
	@touch $@

# auditwheel copies in the libraries that the engine loads.
PLAIN_WHEEL = $(abspath $(BUILD))/plain-wheel
WHEEL_ENVIRONMENT = PATH="$(VENV)/bin:$$PATH" TOPICLE_PORTABLE=$(PLAIN_WHEEL) \
	LD_LIBRARY_PATH=$(PLAIN_WHEEL) BUILD=$(BUILD) MAKEFLAGS=
wheel: all $(VENV)/ready
	rm -rf $(BUILD)/wheel $(PLAIN_WHEEL)
	$(WHEEL_ENVIRONMENT) pip wheel -q --no-deps --no-build-isolation -w $(BUILD)/wheel .
	mv $(BUILD)/wheel/*.whl $(PLAIN_WHEEL)
	$(WHEEL_ENVIRONMENT) auditwheel repair -w $(BUILD)/wheel $(PLAIN_WHEEL)/*.whl

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check src tests
	$(VENV)/bin/mypy

# The tests run on the wheel, as users get it.
test-python: wheel lint-python
	$(VENV)/bin/pip install -q --no-deps --force-reinstall $(BUILD)/wheel/*.whl
	$(VENV)/bin/pytest -q -p no:cacheprovider tests/python
