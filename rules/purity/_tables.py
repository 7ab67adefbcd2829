"""The named groups of effects that `core-purity` forbids. Randomness is `rng-single-point`'s."""

GODOT = {
    "nodes": """
        SceneTree MainLoop PackedScene Engine.get_main_loop get_node get_node_or_null has_node
        get_tree get_parent get_child get_children get_child_count find_child find_children
        find_parent get_viewport get_window add_child add_sibling remove_child move_child reparent
        queue_free add_to_group remove_from_group create_tween set_process set_physics_process
        is_inside_tree
    """,
    "autoloads": "",
    "clock": """
        Time.get_ticks_* Time.*_from_system Engine.get_process_frames Engine.get_physics_frames
        Engine.get_frames_drawn OS.delay_* Tween SceneTreeTimer get_process_delta_time
        get_physics_process_delta_time
    """,
    "input": "Input InputMap InputEvent* get_global_mouse_position get_local_mouse_position",
    "files": """
        FileAccess DirAccess ResourceSaver ZIPReader ZIPPacker PCKPacker ConfigFile.load*
        ConfigFile.save ConfigFile.save_* XMLParser.open Image.load Image.load_from_file
        Image.save_png Image.save_jpg Image.save_webp Image.save_exr Image.save_dds
        ProjectSettings.save ProjectSettings.save_custom
        AudioStreamMP3.load_from_file AudioStreamOggVorbis.load_from_file
        AudioStreamWAV.load_from_file AudioStreamWAV.save_to_wav CompressedTexture*.load
        CryptoKey.load CryptoKey.save X509Certificate.load X509Certificate.save
        FontFile.load_bitmap_font FontFile.load_dynamic_font GLTFDocument.append_from_file
        GLTFDocument.write_to_filesystem TextServer.load_support_data TextServer.save_support_data
        VideoStream.file MovieWriter
    """,
    "network": """
        HTTPRequest HTTPClient TCPServer UDPServer DTLSServer StreamPeerTCP StreamPeerTLS
        PacketPeerUDP PacketPeerDTLS WebSocket* WebRTC* ENet* UPNP* MultiplayerAPI MultiplayerPeer
        SceneMultiplayer UDSServer StreamPeerUDS SocketServer StreamPeerSocket IP rpc rpc_id
    """,
    "loading": "load ResourceLoader ResourceUID",
    "await": "",
    "threads": """
        Thread Mutex Semaphore WorkerThreadPool call_deferred *.call_deferred set_deferred
        *.set_deferred
    """,
    "engine": """
        OS Engine Performance ProjectSettings ClassDB EngineDebugger GDExtensionManager
        JavaClassWrapper JavaScriptBridge AccessibilityServer AudioServer CameraServer DisplayServer
        NativeMenu RenderingServer TextServerManager ThemeDB TranslationServer XRServer
        PhysicsServer* NavigationServer* NavigationMeshGenerator EditorInterface
        GDScriptLanguageProtocol
    """,
}

PYTHON = {
    "clock": """
        time datetime.datetime.now datetime.datetime.utcnow datetime.datetime.today
        datetime.date.today timeit sched
    """,
    "input": "input sys.stdin sys.argv getpass",
    "console": "print sys.stdout sys.stderr",
    "files": """
        open io.open io.FileIO codecs.open pathlib.Path pathlib.Path.read_* pathlib.Path.write_*
        pathlib.Path.open pathlib.Path.exists pathlib.Path.unlink pathlib.Path.*dir
        pathlib.Path.*glob pathlib.Path.is_file pathlib.Path.is_symlink pathlib.Path.*stat
        pathlib.Path.touch pathlib.Path.rename pathlib.Path.replace pathlib.Path.chmod
        pathlib.Path.*link_to pathlib.Path.readlink pathlib.Path.resolve pathlib.Path.samefile
        pathlib.Path.walk pathlib.Path.cwd pathlib.Path.home pathlib.Path.expanduser
        pathlib.PosixPath pathlib.WindowsPath shutil glob tempfile fileinput filecmp linecache
        shelve dbm sqlite3 mailbox netrc mmap io.open_code tokenize.open gzip.open gzip.GzipFile
        bz2.open
        bz2.BZ2File lzma.open lzma.LZMAFile zipfile.ZipFile zipfile.Path zipfile.is_zipfile
        tarfile.open tarfile.TarFile tarfile.is_tarfile wave.open aifc.open logging.FileHandler
        logging.handlers.*FileHandler logging.config.fileConfig configparser.*Parser.read
        xml.etree.ElementTree.parse xml.etree.ElementTree.iterparse
        xml.etree.ElementTree.ElementTree.write xml.dom.minidom.parse xml.sax.parse
        lxml.etree.parse toml.load dotenv joblib.load joblib.dump h5py aiofiles
        numpy.load numpy.loadtxt numpy.genfromtxt numpy.fromfile numpy.memmap numpy.save
        numpy.savetxt numpy.savez* pandas.read_* pandas.Excel* pandas.HDFStore polars.read_*
        polars.scan_* scipy.io openpyxl.load_workbook openpyxl.Workbook.save torch.load torch.save
        PIL.Image.open PIL.Image.Image.save PIL.ImageFont.truetype PIL.ImageFont.load cv2.imread
        cv2.imwrite cv2.Video* imageio soundfile matplotlib.pyplot.savefig matplotlib.pyplot.imread
        matplotlib.pyplot.imsave pytmx.TiledMap pytmx.load_* pytmx.util_*
    """,
    "system": "os subprocess sys.exit ctypes signal platform webbrowser winreg",
    "network": """
        socket socketserver ssl http.client http.server urllib.request ftplib smtplib requests
        urllib.robotparser imaplib poplib telnetlib xmlrpc
        wsgiref.simple_server select selectors logging.handlers.SocketHandler
        logging.handlers.DatagramHandler logging.handlers.SysLogHandler logging.handlers.SMTPHandler
        logging.handlers.HTTPHandler httpx aiohttp urllib3 websockets websocket socketio grpc zmq
        twisted enet paramiko redis pymongo psycopg psycopg2 pymysql sqlalchemy.create_engine
    """,
    "loading": "__import__ importlib pkgutil runpy zipimport",
    "await": "asyncio",
    "threads": "threading multiprocessing concurrent",
    "engine": """
        renpy pygame pygame_sdl2 pyglet arcade godot panda3d ursina kivy sdl2 pyray raylib pyxel
        tcod curses turtle tkinter persistent config preferences
        _preferences gui ui
    """,
}

# Inside the groups above, but they only compute, or they are randomness.
HARMLESS = """
    OS.get_entropy ResourceUID.create_id os.urandom os.getrandom renpy.random renpy.store
    os.sep os.PathLike os.fspath os.fsencode os.fsdecode os.path.join os.path.split
    os.path.splitext os.path.basename os.path.dirname os.path.normpath os.path.isabs
    time.struct_time Tween.interpolate_value
"""

# On an object of unknown type these are effects, unless the project has a method of that name.
GODOT_METHODS = {
    "nodes": "get_tree get_viewport queue_free create_tween get_node_or_null",
    "files": """
        save_png save_jpg save_webp save_exr save_dds save_to_wav load_dynamic_font load_bitmap_font
        append_from_file write_to_filesystem
    """,
    "network": "connect_to_host connect_to_url",
}
PYTHON_METHODS = {
    "files": """
        read_text read_bytes write_text write_bytes iterdir rglob to_csv to_excel to_parquet
        to_pickle to_hdf to_feather tofile savefig
    """,
}
