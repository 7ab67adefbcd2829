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
        Image.save_png Image.save_jpg Image.save_webp Image.save_exr ProjectSettings.save
    """,
    "network": """
        HTTPRequest HTTPClient TCPServer UDPServer DTLSServer StreamPeerTCP StreamPeerTLS
        PacketPeerUDP PacketPeerDTLS WebSocket* WebRTC* ENet* UPNP* MultiplayerAPI MultiplayerPeer
        SceneMultiplayer IP rpc rpc_id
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
        pathlib.Path.*glob shutil glob tempfile fileinput shelve dbm
        sqlite3 gzip.open bz2.open lzma.open zipfile.ZipFile tarfile.open mmap
    """,
    "system": "os subprocess sys.exit ctypes signal platform webbrowser winreg",
    "network": """
        socket socketserver ssl http.client http.server urllib.request ftplib smtplib requests
        httpx aiohttp urllib3 websockets
    """,
    "loading": "__import__ importlib pkgutil",
    "await": "asyncio",
    "threads": "threading multiprocessing concurrent",
    "engine": """
        renpy pygame pygame_sdl2 pyglet arcade godot tkinter persistent config preferences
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

# On an object of unknown type, these are a node's unless the project has a method of that name.
NODE_METHODS = ("get_tree", "get_viewport", "queue_free", "create_tween", "get_node_or_null")
