"""Lists what is known of distributions: the names that they are imported by, and those used without an import."""

import re

from coresample.extract.languages.scoped.rules import words


def _table(text: str) -> dict[str, list[str]]:
    return {name: values.split(",") for name, _, values in (entry.partition("=") for entry in text.split())}


IMPORT_NAMES = _table(
    """
    absl-py=absl apache-airflow=airflow attrs=attr,attrs beautifulsoup4=bs4 biopython=Bio discord-py=discord
    django-cors-headers=corsheaders django-filter=django_filters django-oauth-toolkit=oauth2_provider
    djangorestframework=rest_framework djangorestframework-simplejwt=rest_framework_simplejwt dnspython=dns
    factory-boy=factory faiss-cpu=faiss gitpython=git google-api-python-client=googleapiclient,apiclient grpcio=grpc
    ipython=IPython kafka-python=kafka matplotlib=matplotlib,mpl_toolkits,pylab mysql-connector-python=mysql
    opencv-contrib-python=cv2 opencv-python=cv2 opencv-python-headless=cv2 pdfminer-six=pdfminer pillow=PIL
    protobuf=google pycryptodome=Crypto pycryptodomex=Cryptodome pygithub=github pygobject=gi pyhumps=humps pyjwt=jwt
    pymongo=pymongo,bson,gridfs pymupdf=fitz,pymupdf pynacl=nacl pyopenssl=OpenSSL pyserial=serial
    pytelegrambotapi=telebot python-dateutil=dateutil python-docx=docx python-jose=jose python-magic=magic
    python-slugify=slugify python-telegram-bot=telegram pyusb=usb pywin32=win32api,win32com,win32con,pywintypes
    pyxdg=xdg pyyaml=yaml pyzmq=zmq ruamel-yaml=ruamel scikit-image=skimage scikit-learn=sklearn
    social-auth-app-django=social_django social-auth-core=social_core websocket-client=websocket wxpython=wx
    """
)
"""The distributions whose name differs from that of their package."""

PLAIN = words(
    """
    aiofiles aiohttp apscheduler arrow bleach boto3 cachetools celery click colorama cron-descriptor deepdiff django
    emoji fastapi feedparser flask furl fuzzywuzzy humanize inflect inflection jsonpickle jsonschema loguru markdown
    marshmallow mistune more-itertools networkx nltk numpy openai pandas paramiko passlib pendulum psutil pydash
    qrcode rapidfuzz requests rich schedule scipy seaborn sentry-sdk simplejson spacy stripe structlog tabulate
    tenacity termcolor toml tomlkit toolz torch tqdm twilio typer unidecode validators xmltodict
    """
)
"""Well-known distributions that are imported by their own name."""

NEVER_IMPORTED = re.compile(
    r"""(?:pytest|flake8|pylint|mypy|sphinx|sphinxcontrib|mkdocs|jupyter|types|opentelemetry|setuptools|poetry|tox|nvidia
    |backports|importlib|zope|jaraco|azure|google|sqlalchemy|pyobjc|pyqt\d|pyside\d|hatch)\b.*
    |.*\b(?:stubs|binary|bin|cli|plugin|theme|headless|data|driver|dialect|backend|sm|md|lg)
    |pip|wheel|build|twine|cython|black|ruff|isort|coverage|pre-commit|bandit|pyright|nox|ipython|ipykernel|ipdb|notebook
    |jupyterlab|ipywidgets|debugpy|awscli|supervisor|honcho|flower|watchdog|watchfiles|setproctitle
    |gunicorn|uvicorn|uwsgi|pyuwsgi|daphne|hypercorn|waitress|granian|gevent|eventlet|greenlet|uvloop|httptools|websockets
    |psycopg.*|asyncpg|pg8000|mysql.*|pymysql|mariadb|aiomysql|asyncmy|aiosqlite|pyodbc|pymssql|cx-oracle|oracledb
    |redis|hiredis|pymemcache|pylibmc|python-memcached|tzdata|pytz|certifi|cryptography|pyopenssl|bcrypt|argon2-cffi|cffi
    |lxml|html5lib|chardet|charset-normalizer|brotli.*|zstandard|pysocks|socksio|h2|urllib3|idna|six|packaging|protobuf
    |typing-extensions|python-dotenv|python-multipart|email-validator|eval-type-backport|exceptiongroup|tomli|pyreadline.*
    |windows-curses|pywin32|python-levenshtein|pycurl|gmpy2|readline|gnureadline|pyasn1.*|pycparser|dnspython
    """,
    re.VERBOSE,
)
"""Tools, servers, drivers, plugins and what other libraries pick up when it is installed."""

USED_BY = _table(
    """
    aiofiles=starlette,fastapi alembic=flask_migrate,sqlalchemy amqp=celery anyio=starlette,fastapi,httpx
    asgiref=django,flask attrs=aiohttp,jsonschema babel=flask_babel,sphinx,jinja2,wtforms billiard=celery blinker=flask
    boto3=storages,celery,smart_open,watchtower botocore=boto3 click=flask,celery,typer,uvicorn
    colorama=click,tqdm,loguru,typer,structlog docutils=django,sphinx fastparquet=pandas httpcore=httpx
    httpx=fastapi,starlette,authlib,openai itsdangerous=flask,starlette,fastapi
    jinja2=flask,fastapi,starlette,pandas,sphinx,django kombu=celery mako=alembic markdown=rest_framework
    markupsafe=jinja2,flask matplotlib=pandas,seaborn msgpack=celery,channels numpy=pandas,scipy,sklearn,torch,cv2
    oauthlib=requests_oauthlib,oauth2_provider openpyxl=pandas,tablib orjson=fastapi
    pillow=django,qrcode,matplotlib,torchvision,reportlab,weasyprint pyarrow=pandas,polars pydantic=fastapi,sqlmodel
    pygments=markdown,rich,rest_framework,prompt_toolkit,sphinx pyjwt=rest_framework_simplejwt,allauth
    python-dateutil=pandas,alembic pyyaml=rest_framework,uvicorn,django,starlette,fastapi,apispec,flasgger
    requests=authlib,allauth,starlette,fastapi,google rich=typer,structlog scipy=sklearn,seaborn,pandas
    sentencepiece=transformers accelerate=transformers sqlparse=django starlette=fastapi tabulate=pandas
    torch=transformers,sentence_transformers ujson=fastapi unidecode=slugify uritemplate=rest_framework
    inflection=rest_framework vine=celery werkzeug=flask,django_extensions wtforms=flask_wtf xlrd=pandas,tablib
    xlsxwriter=pandas kaleido=plotly tiktoken=langchain simplejson=flask marshmallow=flask_marshmallow,webargs
    """
)
"""For a distribution, the packages that need it or can use it. A project that imports one may list it on purpose."""

OFTEN_NEEDED = words(
    """
    aiofiles aiohttp attrs beautifulsoup4 bleach boto3 cachetools click colorama grpcio jinja2 jsonschema markdown
    more-itertools networkx numpy pandas paramiko pillow psutil pydantic pygments pyjwt pynacl python-dateutil pyyaml
    requests rich ruamel-yaml scipy simplejson tabulate tenacity toml tomlkit torch tqdm websocket-client werkzeug
    """
)
"""So many distributions need these that a version beside one may be there only to pin what another brings along."""

TRANSITIVE = words(
    """
    amqp annotated-types asgiref billiard certifi charset-normalizer h11 httpcore idna jmespath markupsafe mdurl
    pycparser pydantic-core s3transfer sniffio soupsieve sqlparse urllib3 vine wcwidth zipp itsdangerous six
    """
)
"""A list of requirements with several of these was written by `pip freeze`."""
