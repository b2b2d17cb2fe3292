# The same course through conda. Run this in the repository:
#   conda env create -f environment.yml && conda activate pca-course && pca-course demo
# pyproject.toml is the list of dependencies; a test keeps this one in step.
name: pca-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.16
  - beautifulsoup4>=4.12
  - filelock>=3.15
  - ipykernel>=6.29
  - ipython>=8.24
  - ipywidgets>=8
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyter_server>=2.14
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - markupsafe>=2.1
  - matplotlib>=3.9
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - nbval>=0.11
  - nh3>=0.2.18
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10.1
  - psutil>=6
  - pydantic>=2.8
  - pygments>=2.18
  - python-dateutil>=2.9
  - rapidfuzz>=3
  - rich>=13
  - scikit-learn>=1.5
  - scipy>=1.13
  - seaborn>=0.13
  - sqlalchemy>=2.1
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5.14
  - typer>=0.15
  - pip
  - pip:
      # The course itself. On Linux it brings the three packages that confine students' code.
      - --editable .
